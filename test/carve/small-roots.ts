// Small random roots without cycles: each object reads only earlier ones.
import fc from 'fast-check';

const SHAPES = [
  { address: (name) => `a.${name}`, block: (name, value) => `resource "a" "${name}" { x = ${value} }` },
  { address: (name) => `b.${name}`, block: (name, value) => `resource "b" "${name}" { x = ${value} }` },
  { address: (name) => `a_part.${name}`, block: (name, value) => `resource "a_part" "${name}" { x = ${value} }` },
  { address: (name) => `local.${name}`, block: (name, value) => `locals { ${name} = ${value} }` },
  { address: (name) => `data.d.${name}`, block: (name, value) => `data "d" "${name}" { x = ${value} }` },
];

export const smallRoot = (most, mostReads = 3) =>
  fc
    .array(
      fc.record({
        shape: fc.constantFrom(...SHAPES),
        reads: fc.array(fc.nat(), { maxLength: mostReads, size: 'max' }),
      }),
      {
        minLength: 3,
        maxLength: most,
        size: 'max',
      },
    )
    .map((objects) => {
      const addresses = objects.map(({ shape }, index) => shape.address(`n${index}`));
      const blocks = objects.map(({ shape, reads }, index) => {
        const read = index === 0 ? [] : reads.map((choice) => `${addresses[choice % index]}.id`);
        return shape.block(`n${index}`, `[${read.join(', ')}]`);
      });
      return [...blocks, `output "last" { value = ${addresses.at(-1)} }`].join('\n');
    });

export const subsetOf = (blocks, bits) => new Set(blocks.filter((_, index) => (bits >> index) & 1));

export const addressesOf = (nodes) => [...nodes].map(({ address }) => address);
