"""The networks that score supertags and heads. PyTorch is imported when one is built."""
