/** Each entry may import only from the entries before it. Folders within one entry may not import each other. */
const WORKER_LAYERS = [
  ['protocol'],
  ['lib'],
  ['drawing', 'catalog'],
  ['view'],
  ['address'],
  ['syntax'],
  ['config'],
  ['backend'],
  ['eval', 'secrets'],
  ['terragrunt'],
  ['facts'],
  ['graph'],
  ['purpose'],
  ['resolve'],
  ['map'],
  ['compare', 'plan'],
  ['affected'],
  ['inspect'],
  ['carve'],
  ['diagrams'],
  ['export'],
  ['api'],
];
const UI_LAYERS = [['kit', 'client'], ['state'], ['canvas'], ['features'], ['app']];

const layerRules = (base, layers) =>
  layers.flatMap((peers, depth) =>
    peers.map((folder) => ({
      name: `layer-${folder}`,
      severity: 'error',
      from: { path: `^${base}/${folder}/` },
      to: { path: `^${base}/`, pathNot: `^${base}/(${[...layers.slice(0, depth).flat(), folder].join('|')})/` },
    })),
  );

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...layerRules('src/worker', WORKER_LAYERS),
    ...layerRules('src/ui', UI_LAYERS),
    forbid(
      'ui-sees-only-protocol',
      { path: '^src/ui/' },
      { path: '^src/worker/', pathNot: '^src/worker/(protocol|lib|drawing)/' },
    ),
    forbid('worker-has-no-ui', { path: '^src/worker/' }, { path: '^src/ui/|node_modules/react' }),
    forbid(
      'features-stand-alone',
      { path: '^src/ui/features/([^/]+)/' },
      { path: '^src/ui/features/', pathNot: '^src/ui/features/$1/' },
    ),
    forbid('cytoscape-in-canvas', { path: '^src/', pathNot: '^src/ui/canvas/' }, { path: 'node_modules/cytoscape/' }),
    forbid('hcl2json-in-syntax', { path: '^src/', pathNot: '^src/worker/syntax/' }, { path: '@cdktf/hcl2json' }),
    forbid('no-node-in-browser', { path: '^src/' }, { dependencyTypes: ['core'] }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'browser', 'default'] },
  },
};
