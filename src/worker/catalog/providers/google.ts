import type { ProviderTables } from '../table';

export const google: ProviderTables = {
  services: {
    network: `VPC: compute_network compute_subnetwork compute_shared_vpc vpc_access service_networking network_connectivity
      VPC: compute_packet_mirroring compute_service_attachment compute_cross_site compute_wire network_management
      Routing: compute_route compute_router; Distributed Cloud: edgenetwork
      Firewall: compute_firewall compute_network_firewall compute_region_network_firewall network_security cloud_ids
      VPN: compute_vpn compute_ha_vpn compute_external_vpn; Interconnect (vpn): compute_interconnect
      ~Addresses: compute_address compute_global_address compute_public`,
    edge: `Load balancing (load-balancer): compute_url_map compute_region_url_map compute_target compute_region_target
      Load balancing (load-balancer): compute_backend compute_region_backend compute_forwarding_rule network_services
      Load balancing (load-balancer): compute_global_forwarding_rule compute_health_check compute_region_health
      Load balancing (load-balancer): compute_http_health_check compute_https_health_check compute_network_endpoint
      Load balancing (load-balancer): compute_region_network_endpoint compute_global_network_endpoint compute_network_endpoints
      Cloud Armor (waf): compute_security_policy compute_region_security_policy compute_organization_security_policy
      IAP (waf): iap beyondcorp; reCAPTCHA; API Gateway: api_gateway endpoints; Apigee (api-gateway): apigee apihub
      ~Certificates: compute_ssl compute_region_ssl compute_managed_ssl certificate_manager public_ca`,
    dns: `Cloud DNS (dns): dns clouddomains site_verification; ~Cloud DNS (dns-records): dns_record_set
      Service Directory`,
    compute: `Compute Engine (instances): compute os_config os_login hypercomputecluster; Cloud Run; Workflows
      GKE: container gke gkeonprem edgecontainer; Cloud Functions (functions): cloudfunctions cloudfunctions2
      App Engine (apps); Firebase (apps): firebase firebaserules; Cloud Scheduler (jobs); Cloud Tasks (jobs)
      ~Disks (volumes): compute_disk compute_region_disk compute_attached_disk compute_snapshot; VMware Engine
      Workstations; Transcoder; Blockchain`,
    data: `Cloud SQL (database): sql; AlloyDB (database); Oracle (database); Spanner; Bigtable; Firestore; Healthcare
      Memorystore (cache): redis memcache memorystore; Search: discovery_engine vector_search; Database Migration`,
    storage: 'Cloud Storage (buckets): storage; Filestore; NetApp; Parallelstore; Lustre; Backup: backup_dr gke_backup',
    messaging: `Pub/Sub (pubsub): pubsub; Eventarc (events); Kafka: managed_kafka
      Integration: integrations integration_connectors`,
    analytics: `BigQuery: bigquery biglake; Dataflow; Dataproc; Dataform; Composer; Datastream; Looker
      Dataplex: dataplex data_catalog data_lineage; Data Fusion: data_fusion data_pipeline; Document AI; Gemini
      Vertex AI (machine-learning): vertex_ai notebooks workbench colab ml_engine model_armor
      Dialogflow: dialogflow ces contact_center`,
    identity: `~IAM: iam service_account project_iam folder_iam organization_iam workload_identity privileged_access apikeys
      Cloud Identity (users): cloud_identity identity_platform; Active Directory`,
    security: `~KMS (keys); ~Secret Manager (secrets): secret_manager parameter_manager; Certificate Authority: privateca
      Binary Authorization: binary_authorization container_analysis; Service Controls (perimeters): access_context_manager
      Security Command Center (audit): scc securityposture cloud_security; Chronicle; Data Loss Prevention`,
    observability: 'Monitoring: monitoring observability; Logging (logs)',
    delivery: `Artifact Registry (registry): artifact_registry container_registry; Cloud Deploy (pipelines)
      Cloud Build (pipelines): cloudbuild cloudbuildv2 developer_connect; Deployment Manager
      Source Repositories (pipelines): sourcerepo secure_source_manager`,
    governance: `Projects (project): project resource_manager; ~Projects (apis): project_service; Billing (budgets)
      Organization: organization folder tags essential_contacts assured_workloads cloud_asset cloud_quotas apphub
      Organization policies (policies): org_policy; Migration Center`,
  },
  nouns: {
    main: `instance: compute_instance compute_instance_from_template; VPC: compute_network; GKE cluster: container_cluster
      instance group: compute_instance_group_manager compute_region_instance_group_manager; project; folder
      Cloud Run service: cloud_run_service cloud_run_v2_service; Cloud Run job: cloud_run_v2_job; AlloyDB cluster; Spanner instance
      function: cloudfunctions_function cloudfunctions2_function; SQL instance: sql_database_instance; Bigtable instance
      cache: redis_instance redis_cluster memcache_instance memorystore_instance; Dataproc cluster; Dataflow job
      Composer environment`,
    notable: `bucket: storage_bucket; subnet: compute_subnetwork; dataset: bigquery_dataset; topic: pubsub_topic
      database: sql_database spanner_database firestore_database; node pool: container_node_pool; key ring: kms_key_ring
      DNS zone: dns_managed_zone; load balancer: compute_url_map compute_region_url_map
      repository: artifact_registry_repository sourcerepo_repository; build trigger: cloudbuild_trigger
      app: app_engine_application firebase_web_app; NAT gateway: compute_router_nat; file share: filestore_instance
      workflow: workflows_workflow; org policy: org_policy_policy; billing budget; VPC connector: vpc_access_connector
      attestor: binary_authorization_attestor; security policy: compute_security_policy; queue: cloud_tasks_queue
      log bucket: logging_project_bucket_config logging_folder_bucket_config logging_organization_bucket_config`,
    supporting: `service account; key: kms_crypto_key; secret: secret_manager_secret; schedule: cloud_scheduler_job
      table: bigquery_table; subscription: pubsub_subscription; address: compute_address compute_global_address
      router: compute_router; disk: compute_disk; alert: monitoring_alert_policy
      backend: compute_backend_service compute_region_backend_service compute_backend_bucket; tag: tags_tag_key
      certificate: compute_managed_ssl_certificate compute_ssl_certificate; SQL user; contact: essential_contacts_contact
      role: project_iam_custom_role organization_iam_custom_role; proxy: compute_target_http*
      log sink: logging_project_sink logging_folder_sink logging_organization_sink logging_billing_account_sink
      forwarding rule: compute_forwarding_rule compute_global_forwarding_rule
      API: project_service; identity pool: iam_workload_identity_pool iam_workforce_pool`,
    rule: `firewall rule: compute_firewall; route: compute_route; DNS record: dns_record_set; object: storage_bucket_object
      endpoint group: compute_region_network_endpoint_group compute_network_endpoint_group
      workload: assured_workloads_workload; asset feed: cloud_asset_*; constraint: org_policy_custom_constraint; peering: service_networking_connection`,
    detail: 'billing link: billing_project_info; lien: resource_manager_lien',
  },
};
