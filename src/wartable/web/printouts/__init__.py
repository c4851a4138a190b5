"""What leaves the screen: pages for paper, and a campaign's chronicle."""
