"""The games that come with wartable, one in each folder. Each is a plug-in like any other."""
