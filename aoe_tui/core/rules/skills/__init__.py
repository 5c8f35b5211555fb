"""What skills and items do: their effects, their moments, and the words that set them."""
