"""What a built site needs to run Python in the browser."""
