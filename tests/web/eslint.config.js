import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {files: ['ide/web/page/*.js'], languageOptions: {sourceType: 'script', globals: globals.browser}},
  {files: ['tests/web/*.js'], languageOptions: {globals: {...globals.node, ...globals.browser}}},
];
