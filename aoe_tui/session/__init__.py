"""Playing lines on a campaign: saving each action, undo, redo and amend."""
