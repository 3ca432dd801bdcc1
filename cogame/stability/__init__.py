"""The core, the least core, the nucleolus and the kernel."""
