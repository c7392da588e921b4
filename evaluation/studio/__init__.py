"""The studio, used through its page alone: how many picks settle a suite, and how quickly the page follows."""
