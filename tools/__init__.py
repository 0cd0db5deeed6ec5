"""What `./dev` runs."""
