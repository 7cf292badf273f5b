"""Running a club on one machine: the data folder, the private servers and their supervision."""
