"""Reading, proving and typesetting algebra."""
