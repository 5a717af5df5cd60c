"""What makes a solution right, and a proof sound. Nothing here searches, or uses the searches'
shapes or placements."""
