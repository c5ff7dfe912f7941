import type { ProviderTables } from '../table';

export const kubernetes: ProviderTables = {
  services: {
    compute: `Workloads: deployment stateful_set daemon_set daemonset job cron_job pod replication_controller manifest
      Workloads: horizontal_pod_autoscaler config_map env priority_class runtime_class node_taint`,
    network: 'Services (workloads): service endpoint endpoints api_service; ~Network policies: network_policy',
    edge: 'Ingress',
    storage: 'Volumes: persistent_volume storage_class csi_driver',
    identity: '~RBAC: role cluster_role service_account default_service_account token_request',
    security: '~Secrets: secret certificate_signing_request; Admission: mutating validating pod_security_policy',
    governance: '~Namespaces: namespace resource_quota limit_range labels annotations',
  },
  nouns: {
    main: 'deployment; stateful set; daemon set; cron job; job; pod',
    notable: 'service; ingress; manifest; volume: persistent_volume persistent_volume_claim',
    supporting: 'namespace; secret; config map; service account; role: role cluster_role',
    rule: 'role binding: role_binding cluster_role_binding',
  },
};
