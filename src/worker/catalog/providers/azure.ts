import type { ProviderTables } from '../table';

export const azurerm: ProviderTables = {
  services: {
    network: `Virtual Network (vnet): virtual_network subnet nat_gateway network; Routing: route; Firewall: firewall ip_group
      VPN: vpn virtual_network_gateway local_network_gateway point_to_site; ExpressRoute (vpn): express_route
      Virtual WAN (wan): virtual_wan virtual_hub; Bastion; Palo Alto; Orbital; Mobile Network
      ~Private Link (endpoints): private_endpoint private_link; ~Addresses: public_ip network_interface custom_ip
      ~Security groups: network_security application_security_group`,
    edge: `Load balancing (load-balancer): lb application_load_balancer; Application Gateway (load-balancer)
      Traffic Manager (load-balancer); CDN; Front Door (cdn): frontdoor cdn_frontdoor; API Management (api-gateway)
      WAF: web_application_firewall; NGINX`,
    dns: 'DNS: dns private_dns',
    compute: `Virtual Machines (machines): virtual_machine linux_virtual_machine windows_virtual_machine availability_set
      Virtual Machines (machines): orchestrated_virtual_machine dedicated_host proximity_placement capacity_reservation
      Virtual Machines (machines): maintenance ssh_public_key restore_point; Virtual Desktop (machines)
      AKS: kubernetes; OpenShift: redhat_openshift; Containers: container; Batch; Service Fabric; VMware; Stack HCI
      Logic Apps (workflows): logic_app api_connection integration_service; ~Disks (volumes): managed_disk disk snapshot
      App Service (apps): app_service service_plan linux_web_app windows_web_app web_app static_web_app static_site
      App Service (apps): source_control; Spring Apps (apps): spring_cloud; Arc; System Center; SAP: workloads; Maps
      Functions: function_app linux_function_app windows_function_app`,
    data: `Azure SQL (database): mssql sql; PostgreSQL (database); MySQL (database); MariaDB (database); Oracle (database)
      Cosmos DB (cosmosdb): cosmosdb mongo_cluster; Redis (cache): redis managed_redis; AI Search (search): search
      Database Migration; Confidential Ledger; Health Data: healthcare healthbot; Elastic Cloud`,
    storage: `Storage; NetApp; Elastic SAN; Lustre: managed_lustre hpc_cache; Qumulo; Data Box: databox; Data Share
      Backup: backup recovery_services data_protection site_recovery`,
    messaging: `Service Bus (queues); Event Grid (events); Event Hubs (events): eventhub; SignalR; Web PubSub; Relay
      IoT: iothub iotcentral iot digital_twins; Notification Hubs: notification_hub; Fluid Relay; Bot Service: bot
      Communication Services: communication_service email_communication voice_services`,
    analytics: `Data Factory; Databricks; Synapse; Data Explorer (kusto): kusto; Purview; Stream Analytics (streams)
      Machine Learning; AI Services (machine-learning): cognitive ai video_indexer; HDInsight; Power BI; Fabric
      Analysis Services`,
    identity: `~Roles: role pim marketplace_role; ~Managed identities (roles): user_assigned_identity federated_identity
      Entra ID (entra): aadb2c active_directory graph_services; Lighthouse`,
    security: `Key Vault: key_vault dedicated_hardware; ~Key Vault (secrets): key_vault_secret key_vault_access_policy
      Defender (audit): security_center advanced_threat; Sentinel (audit); Attestation; Trusted Signing`,
    observability: `Monitor (monitoring): monitor dashboard portal_dashboard; Log Analytics (monitoring)
      Application Insights (monitoring); ~Monitor (logs): monitor_diagnostic; Datadog; Dynatrace; New Relic`,
    delivery: `Container Registry (registry): container_registry container_connected_registry; Compute Gallery (registry): shared_image image gallery_application
      Automation: automation automanage; App Configuration; Dev Center: dev_center managed_devops; Load Testing: load_test
      DevTest Labs: dev_test; Chaos Studio`,
    governance: `~Resource groups: resource_group; Management groups: management_group subscription
      Cost Management (budgets): consumption cost billing subscription_cost resource_group_cost advisor
      Policy (policies): policy management_group_policy subscription_policy resource_group_policy resource_policy blueprint
      ~Resource Manager: resource management_lock tenant_template subscription_template resource_group_template portal
      ~Resource Manager: management_group_template managed_application marketplace custom_provider extended`,
  },
  nouns: {
    main: `virtual machine: virtual_machine linux_virtual_machine windows_virtual_machine; AKS cluster: kubernetes_cluster
      scale set: virtual_machine_scale_set linux_virtual_machine_scale_set windows_virtual_machine_scale_set
      web app: app_service linux_web_app windows_web_app static_web_app static_site; container app
      function app: function_app linux_function_app windows_function_app; virtual network; management group
      SQL server: mssql_server sql_server mssql_managed_instance; Cosmos account: cosmosdb_account; cache: redis_cache
      PostgreSQL server: postgresql_server postgresql_flexible_server; MySQL server: mysql_server mysql_flexible_server
      MariaDB server; data factory; Databricks workspace; Synapse workspace; Kusto cluster; subscription
      app gateway: application_gateway; API gateway: api_management; Front Door: frontdoor cdn_frontdoor_profile
      storage account; key vault; log workspace: log_analytics_workspace; event hub: eventhub; IoT hub: iothub
      service bus: servicebus_namespace; registry: container_registry; ML workspace: machine_learning_workspace`,
    notable: `subnet; firewall; virtual hub; virtual WAN; bastion: bastion_host; load balancer: lb; NAT gateway
      VPN gateway: vpn_gateway virtual_network_gateway point_to_site_vpn_gateway; DNS zone: dns_zone private_dns_zone
      database: mssql_database mssql_managed_database postgresql_database postgresql_flexible_server_database
      database: mysql_database mysql_flexible_database mariadb_database cosmosdb_sql_database cosmosdb_mongo_database
      queue: servicebus_queue storage_queue; topic: servicebus_topic eventgrid_topic; container group; batch pool
      node pool: kubernetes_cluster_node_pool; logic app: logic_app_workflow logic_app_standard; resource group
      backup vault: recovery_services_vault data_protection_backup_vault; automation account; CDN profile
      policy: policy_definition; policy set: policy_set_definition; app insight: application_insights
      circuit: express_route_circuit; ExpressRoute gateway: express_route_gateway
      image gallery: shared_image_gallery; host pool: virtual_desktop_host_pool`,
    supporting: `identity: user_assigned_identity; role: role_definition; security group: network_security_group
      public IP; private endpoint; route table; disk: managed_disk; secret: key_vault_secret; key: key_vault_key
      certificate: key_vault_certificate; container: storage_container; file share: storage_share; network interface
      service plan: service_plan app_service_plan; peering: virtual_network_peering; budget: consumption_budget_*
      alert: monitor_metric_alert monitor_activity_log_alert monitor_scheduled_query_*; alert rule: sentinel_alert_rule_*
      policy assignment: management_group_policy_assignment subscription_policy_assignment resource_group_policy_assignment`,
    rule: `role assignment; security rule: network_security_rule; route; access policy: key_vault_access_policy
      DNS record: dns_* private_dns_a_record private_dns_aaaa_record private_dns_cname_record private_dns_txt_record
      blob: storage_blob; extension: virtual_machine_extension virtual_machine_scale_set_extension`,
    detail: `diagnostic setting: monitor_diagnostic_setting; lock: management_lock
      deployment: resource_group_template_deployment subscription_template_deployment`,
  },
};

export const azuread: ProviderTables = {
  services: {},
  nouns: { notable: 'application; group; user', supporting: 'service principal; role: directory_role' },
};
