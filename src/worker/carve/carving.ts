// What judges and mends a split, under one import: the worker starts without it, since no first picture needs it.
export { assign, merge, movesTo } from './model/assign';
export { evaluatedModel, knowledgeOf, SplitModel } from './model/split-model';
export { previewOf, rootsToBe } from './preview/preview';
export { problemsOf } from './preview/problems';
export { easiestBlocks } from './preview/ranking';
export { repairsOf } from './repair/repairs';
export { suggestCarves } from './suggest/suggestions';
