"""What a member or staff can ask for, one module for each subject."""
