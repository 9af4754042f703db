import typescript from "typescript-eslint";

export default typescript.config({ ignores: ["eslint.config.js"] }, typescript.configs.recommendedTypeChecked, {
    languageOptions: { parserOptions: { projectService: true } },
});
