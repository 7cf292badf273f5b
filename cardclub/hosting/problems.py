class HostingProblem(Exception):
    """Something that the operator has to put right. The message says what to do."""
