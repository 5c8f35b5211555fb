"""What a seat shows, as HTML. It is made from a `SeatView` alone."""
