// Conversions, error handling and sensitivity.
import { Unknowable } from '../failure';
import type { EagerFunction, LazyFunction } from '../function-table';
import { isSensitive, markSensitive, withoutOwnMarks } from '../values/marks';
import { ANY, BOOL, collectionType, NUMBER, STRING, type Type, UNDECIDED } from '../values/types';
import { isNeverNull, NOT_NULL, unknownFrom } from '../values/unknown';
import { boolValue, type Value } from '../values/value';
import { ANY_VALUE, converted, type Definitions, fixed, refuse } from './define';

const conversion = (type: Type): EagerFunction => fixed([ANY_VALUE], undefined, (value) => converted(value, type));

const tryFunction: LazyFunction = {
  callLazily(args, attempt, caller) {
    const candidates: Value[] = [];
    for (const argument of args) {
      const { value, outcome } = attempt(argument);
      if (outcome === 'failed') continue;
      if (outcome === 'succeeded' && candidates.length === 0) return value;
      candidates.push(value);
      if (outcome === 'succeeded')
        return unknownFrom(candidates, UNDECIDED, { notNull: candidates.every(isNeverNull) });
    }
    if (candidates.length === 0) refuse('No argument could be evaluated without an error.');
    caller.doubt();
    return unknownFrom(candidates);
  },
};

const canFunction: LazyFunction = {
  callLazily([argument, extra], attempt) {
    if (!argument || extra) refuse('It takes one argument.');
    const { value, outcome } = attempt(argument);
    return outcome === 'doubtful' ? unknownFrom([value], BOOL, NOT_NULL) : boolValue(outcome === 'succeeded');
  },
};

function issensitive(value: Value): Value {
  if (value.kind === 'unknown') return withoutOwnMarks(unknownFrom([value], BOOL, NOT_NULL));
  if (value.marks !== 0 && !isSensitive(value)) throw new Unknowable('whether a value that is not known is sensitive');
  return boolValue(isSensitive(value));
}

export const CONTROL: Definitions = {
  try: tryFunction,
  can: canFunction,
  tostring: conversion(STRING),
  tonumber: conversion(NUMBER),
  tobool: conversion(BOOL),
  tolist: conversion(collectionType('list', ANY)),
  toset: conversion(collectionType('set', ANY)),
  tomap: conversion(collectionType('map', ANY)),
  sensitive: { ...fixed([ANY_VALUE], undefined, markSensitive), ignoresParts: true },
  nonsensitive: { ...fixed([ANY_VALUE], undefined, withoutOwnMarks), ignoresParts: true },
  issensitive: fixed([ANY_VALUE], BOOL, issensitive),
};
