"""What a built site needs besides its pages, and how it is published."""
