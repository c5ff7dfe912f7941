import { aws } from './aws';
import { azuread, azurerm } from './azure';
import { google } from './google';
import { kubernetes } from './kubernetes';
import { cloudflare, github } from './others';

/** By the first word of their types. */
export const PROVIDERS = new Map(Object.entries({ aws, azurerm, google, kubernetes, github, cloudflare, azuread }));
