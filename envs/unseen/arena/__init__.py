"""The Sword Drill Arena: teams of wielders, 42 Gifts and four modes."""
