"""From a document to typed statements, with what could not be read marked."""
