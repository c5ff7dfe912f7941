// The public roots that have a target against Kerf 1.0.0. docs/measurements.md has their commits.
import fs from 'node:fs';
import path from 'node:path';
import { notRun } from './report';
import type { Subject } from './side-by-side';

/** `file` is one in the root by which its repository is known, whatever the folder is called. */
const REAL_ROOTS = [
  { name: 'terraform-azurerm-caf', root: 'examples', file: '../aadb2c.tf', sooner: 2 },
  { name: 'cloud-foundation-fabric', root: 'fast/stages/0-org-setup', file: 'organization.tf', sooner: 2 },
  {
    name: 'govuk-infrastructure',
    root: 'terraform/deployments/govuk-publishing-infrastructure',
    file: 'amazonmq.tf',
    sooner: 1.3,
  },
  { name: 'cool-assessment-terraform', root: '.', file: 'assessorworkbench_ec2.tf', sooner: 1.3 },
];

/** `parent` holds a checkout of each repository. */
export function realRootsIn(parent: string): Subject[] {
  const folders = fs.readdirSync(parent).map((name) => path.join(parent, name));
  return REAL_ROOTS.flatMap(({ file, ...subject }) => {
    const folder = folders.find((each) => fs.existsSync(path.join(each, subject.root, file)));
    if (!folder) notRun(`First picture of ${subject.name}`, `${subject.sooner}× sooner`, `not in ${parent}`);
    return folder ? [{ ...subject, folder }] : [];
  });
}
