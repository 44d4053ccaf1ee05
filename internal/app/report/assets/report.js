// Starts a page that holds its documents.

load(records('document'), location.hash);
