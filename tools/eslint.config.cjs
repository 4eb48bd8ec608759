// For tools/lint, which installs ESLint outside the tree and finds it through NODE_PATH.
const js = require('@eslint/js');

const nodeGlobals = ['Blob', 'Event', 'EventTarget', 'MessageEvent', 'URL', 'console', 'performance', 'process'];
const readOnly = names => Object.fromEntries(names.map(name => [name, 'readonly']));

module.exports = [
    js.configs.recommended,
    { rules: { eqeqeq: 'error', 'no-shadow': 'error', 'prefer-const': 'error', semi: 'error' } },
    { files: ['**/*.mjs'], languageOptions: { globals: readOnly(nodeGlobals) } },
    { files: ['**/*.js'], languageOptions: { sourceType: 'script' } },
];
