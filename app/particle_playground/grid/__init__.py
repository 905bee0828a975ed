"""The falling-sand grid: cells, the materials they hold, and the rules they follow."""
