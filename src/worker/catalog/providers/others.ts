import type { NounTable, ProviderTables, ServiceTable } from '../table';

export const github: ProviderTables = {
  services: {
    delivery: 'GitHub (repositories): repository branch issue; GitHub Actions (actions): actions',
    identity: 'GitHub teams (teams): team membership user',
    governance: 'GitHub organization (organization): organization',
  },
  nouns: { main: 'repository', notable: 'team' },
};

export const cloudflare: ProviderTables = {
  services: {
    dns: 'Cloudflare DNS (dns): zone record dns',
    edge: 'Cloudflare (rules): ruleset page_rule firewall filter; Cloudflare (load-balancer): load_balancer',
    compute: 'Cloudflare Workers (workers): worker workers pages',
    identity: 'Cloudflare Access (access): access zero_trust',
  },
  nouns: { notable: 'DNS zone: zone', rule: 'DNS record: record dns_record' },
};

/** Providers that are one service, or whose other types are. */
export const WHOLE_PROVIDERS: ServiceTable = {
  network: 'Consul; Tailscale; Aviatrix',
  edge: 'Fastly; Akamai; Cloudflare; Kong; ~ACME (certificates)',
  dns: 'DNS; NS1 (dns); DNSimple (dns); PowerDNS (dns)',
  compute: `Helm; Kubernetes: kubectl kustomization; Docker; Nomad; Rancher: rancher2; vSphere; Proxmox; libvirt; Talos
    Heroku; Vercel; Netlify`,
  data: `PostgreSQL (database); MySQL (database); MongoDB Atlas (database); Elasticsearch (search): elasticsearch elasticstack
    OpenSearch (search); Redis Cloud (cache); ClickHouse`,
  storage: 'MinIO',
  messaging: 'Kafka; Confluent (kafka); RabbitMQ',
  analytics: 'Snowflake; Databricks',
  identity: 'Entra ID (entra): azuread; Okta; Auth0; Keycloak; Google Workspace',
  security: 'Vault; ~TLS (keys); SOPS; Boundary',
  observability: 'Datadog; Grafana; New Relic (newrelic); PagerDuty; Sentry; Opsgenie; Splunk; Dynatrace; Honeycomb',
  delivery: `HCP Terraform (workspaces): tfe; GitHub; GitLab; Azure DevOps (azuredevops); Argo CD (argocd); Flux; Spacelift
    Artifactory; Harbor; Buildkite`,
};

/** Providers that make no infrastructure. */
export const UTILITY = /^(random|null|terraform|time|local|archive|external|cloudinit|template|http|azurecaf)$/;

/** By the whole type. */
export const OTHER_NOUNS: NounTable = {
  main: 'Helm release; container: docker_container',
  supporting: 'private key: tls_private_key',
  rule: 'AzAPI resource: azapi_*',
  detail: `password: random_password; random value: random_*; file: local_file local_sensitive_file archive_file
    null resource; terraform_data block: terraform_data; timer: time_*; generated name: azurecaf_name`,
};

/** What people call things in the names of modules and of other providers' types, beyond the services' own names. */
export const COMMON_WORDS: ServiceTable = {
  network: 'Network: network networking networks subnets nat peering connectivity vcn',
  edge: 'Load balancer: loadbalancer nlb lb',
  compute: 'Cluster; Compute: compute droplet; VM: vm vms',
  data: 'Database: databases postgres aurora',
  storage: 'Buckets: bucket gcs objectstorage',
  messaging: 'Queues: queue',
  identity: 'Identity; ~IAM: role roles',
  security: 'Security; Keys: keyvault',
  observability: 'Monitoring: observability alerts alarms',
};
