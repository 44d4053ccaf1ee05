// One process runs every test, so that they share a browser. browser_test.go starts it, and makes the pages.
import './reading.js';
import './comparing.js';
import './pasting.js';
