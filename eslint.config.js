import typescript from 'typescript-eslint';

export default typescript.config(
  { ignores: ['build*/', 'out/', 'adapters/dist/'] },
  typescript.configs.strict,
  {
    files: ['**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
);
