"""The parts that screens are made of. All text is Rich `Text`, so nothing is ever read as markup."""
