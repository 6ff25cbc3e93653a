"""From raw English or Penn brackets to tokens and lexicalised trees."""
