// What tells the categories of resources apart. Each has a colour too, and nothing rests on that alone.
import {
  Activity,
  Box,
  ChartColumn,
  Database,
  Globe,
  HardDrive,
  type IconNode,
  KeyRound,
  Landmark,
  Mail,
  Network,
  Rocket,
  Server,
  Signpost,
  UserRound,
} from 'lucide';
import type { Category } from '../protocol/view';

/** In the order of a legend. */
export const CATEGORIES: Record<Category, { label: string; meaning: string; icon: IconNode }> = {
  compute: { label: 'Compute', meaning: 'Machines, containers and functions', icon: Server },
  data: { label: 'Data', meaning: 'Databases, caches and search', icon: Database },
  storage: { label: 'Storage', meaning: 'Buckets, file systems and backups', icon: HardDrive },
  messaging: { label: 'Messaging', meaning: 'Queues, topics, events and mail', icon: Mail },
  analytics: { label: 'Analytics', meaning: 'Warehouses, pipelines of data and machine learning', icon: ChartColumn },
  edge: { label: 'Edge', meaning: 'Load balancers, CDNs, API gateways and web firewalls', icon: Globe },
  dns: { label: 'DNS', meaning: 'Zones and records', icon: Signpost },
  network: { label: 'Network', meaning: 'Networks, subnets, routes and their rules', icon: Network },
  identity: { label: 'Identity', meaning: 'Roles, users and grants', icon: UserRound },
  security: { label: 'Security', meaning: 'Keys, secrets and audit', icon: KeyRound },
  observability: { label: 'Observability', meaning: 'Logs, metrics and alerts', icon: Activity },
  delivery: { label: 'Delivery', meaning: 'Repositories, registries and builds', icon: Rocket },
  governance: { label: 'Governance', meaning: 'Accounts, projects, policies and budgets', icon: Landmark },
  other: { label: 'Other', meaning: 'Utilities, and types whose purpose Kerf does not know', icon: Box },
};
