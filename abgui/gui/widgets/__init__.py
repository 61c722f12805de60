"""What every part of the window is made with: appearance, controls, prompts and progress."""
