import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {rules: {eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error'}},
  {files: ['browsertest/*.js'], languageOptions: {globals: {...globals.node, ...globals.browser}}},
  {files: ['assets/*.js', 'joined.js'], languageOptions: {sourceType: 'script', globals: globals.browser}},
  // The assets share one scope, so "npm run lint" checks their names with all of them joined.
  {files: ['assets/*.js'], rules: {'no-undef': 'off', 'no-unused-vars': 'off', 'prefer-const': 'off'}},
];
