"""The pendulum: its lesson, figures and exercise."""
