"""The printouts. They set no page size, so each fits both A4 and Letter."""
