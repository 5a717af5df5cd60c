"""What makes an answer right, and a proof sound. Nothing here searches, or shares the searches'
geometry."""
