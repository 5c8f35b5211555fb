"""Everything on disk: campaigns, other tools' files, and crash reports."""
