"""Matching statements, and the edits that lead from one to another."""
