export const isConfiguration = (path: string): boolean => /\.(tf|tofu)(\.json)?$/.test(path);
