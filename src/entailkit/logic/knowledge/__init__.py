"""What is known about terms: users' facts and rules, and WordNet's taxonomy."""
