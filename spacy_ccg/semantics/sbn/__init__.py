"""The Simplified Box Notation (SBN), which the PMB has used since its release 5.0.0."""
