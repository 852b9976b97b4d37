import eslint from '@eslint/js';
import typescript from 'typescript-eslint';

export default typescript.config({ ignores: ['build', 'dist', 'eslint.config.js'] }, eslint.configs.recommended, {
  extends: typescript.configs.recommendedTypeChecked,
  languageOptions: { parserOptions: { projectService: true } },
  rules: { 'max-len': ['error', 120] },
});
