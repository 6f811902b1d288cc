const { configs } = require("@eslint/js");

// tsc finds the names that are not defined, and knows the browser's own.
module.exports = [configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } }];
