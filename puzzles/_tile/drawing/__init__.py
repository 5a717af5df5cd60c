"""Pictures of boards, pieces, proofs and counts."""
