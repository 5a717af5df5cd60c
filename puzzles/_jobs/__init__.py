"""Long jobs: workers, clusters, and the ledger from which a job resumes."""
