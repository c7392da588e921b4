"""A person as the pilot, who picks the control that a step means."""
