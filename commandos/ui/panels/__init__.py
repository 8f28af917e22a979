"""What is drawn round the table."""
