import type { ProviderTables } from '../table';

export const aws: ProviderTables = {
  services: {
    network: `VPC: vpc default_vpc flow_log ec2_managed_prefix ec2_traffic ec2_network_insights ec2_secondary
      Subnets (vpc): subnet default_subnet ec2_subnet
      Gateways (vpc): internet_gateway egress_only nat_gateway ec2_carrier_gateway ec2_local_gateway
      Routing: route default_route main_route vpc_route_server; Network ACLs (acls): network_acl default_network_acl
      VPC endpoints (endpoints): vpc_endpoint; Transit Gateway: ec2_transit_gateway networkmanager
      VPN: vpn customer_gateway ec2_client_vpn; Direct Connect: dx; Network Firewall (firewall): networkfirewall
      ~Addresses: eip network_interface; VPC Lattice; App Mesh; Verified Access
      ~Security groups: security_group default_security_group vpc_security_group`,
    edge: `Load balancing (load-balancer): lb alb elb load_balancer app_cookie proxy_protocol
      Global Accelerator (load-balancer); CloudFront (cdn): cloudfront cloudfrontkeyvaluestore
      API Gateway: api_gateway apigatewayv2; AppSync (api-gateway); WAF: waf wafv2 wafregional; Shield (waf)
      ~Certificates: acm acmpca`,
    dns: `Route 53 (dns): route53 route53domains route53profiles route53recoverycontrolconfig route53recoveryreadiness
      Cloud Map (dns): service_discovery; ~Route 53 (dns-records): route53_record`,
    compute: `EC2 (instances): instance ec2 launch autoscaling autoscalingplans spot ami placement_group
      Lightsail (instances); ECS; EKS; Lambda; Batch; App Runner (apps); Elastic Beanstalk (apps); Amplify (apps)
      Step Functions (workflows): sfn; SWF (workflows); ~Auto Scaling (scaling): appautoscaling
      ~EC2 (key-pairs): key_pair; ~EBS (volumes): ebs volume_attachment snapshot; Outposts; GameLift; AppStream
      WorkSpaces: workspaces workspacesweb; Mainframe Modernization: m2; Location
      Media Services: media medialive elastictranscoder ivs ivschat`,
    data: `RDS (database): db rds; Aurora DSQL (database): dsql; Oracle Database (database): odb; DynamoDB
      DocumentDB: docdb docdbelastic; ElastiCache (cache); MemoryDB (cache); DAX (cache); Neptune: neptune neptunegraph
      DMS; OpenSearch (search): opensearch opensearchserverless elasticsearch osis; CloudSearch (search); Keyspaces; QLDB
      Timestream: timestreamwrite timestreamquery timestreaminfluxdb`,
    storage: `S3 (buckets): s3 s3control s3tables s3vectors s3files s3outposts glacier; EFS; FSx; Storage Gateway
      Backup: backup dlm drs rbin; Transfer Family (transfer): transfer; DataSync (transfer)`,
    messaging: `SQS (queues); SNS (topics); Amazon MQ (mq): mq; MSK (kafka): msk mskconnect; SES (email): ses sesv2
      EventBridge (events): cloudwatch_event scheduler pipes schemas; Kinesis (streams): kinesis kinesisanalyticsv2
      IoT Core (iot): iot; Pinpoint: pinpoint pinpointsmsvoicev2; Chime: chime chimesdkvoice chimesdkmediapipelines
      Connect: connect customerprofiles appintegrations; WorkMail; AppFlow; AppFabric; Chatbot`,
    analytics: `Athena; Glue; Redshift: redshift redshiftdata redshiftserverless; EMR: emr emrcontainers emrserverless
      QuickSight; Lake Formation (lakeformation); SageMaker; Bedrock: bedrock bedrockagent bedrockagentcore; MWAA
      DataZone; Data Exchange; Data Pipeline; Clean Rooms; FinSpace; Comprehend; Kendra; Lex: lex lexv2models
      Rekognition; Transcribe; Q Business`,
    identity: `~IAM: iam rolesanywhere; IAM (users): iam_user iam_group iam_access_key; Cognito; Verified Permissions
      Identity Center (sso): ssoadmin identitystore; Directory Service`,
    security: `~KMS (keys); ~Secrets Manager (secrets); ~Parameter Store (secrets): ssm_parameter; CloudHSM; Signer
      CloudTrail (audit); Config (audit); GuardDuty (audit); Security Hub (audit); Security Lake (audit)
      Inspector (audit): inspector inspector2; Macie (audit): macie2; Access Analyzer (audit); Detective (audit)
      Audit Manager (audit); Firewall Manager: fms; Payment Cryptography`,
    observability: `CloudWatch (monitoring): cloudwatch synthetics rum oam evidently applicationinsights observabilityadmin
      CloudWatch (monitoring): internetmonitor networkmonitor networkflowmonitor; ~CloudWatch (logs): cloudwatch_log
      X-Ray (monitoring): xray; Prometheus (monitoring); Grafana (monitoring); DevOps Guru
      Incident Manager: ssmincidents ssmcontacts; Notifications: notifications notificationscontacts`,
    delivery: `ECR (registry): ecr ecrpublic; CodeArtifact (registry); CodeBuild (pipelines); CodePipeline (pipelines)
      CodeDeploy (pipelines); CodeCommit (pipelines); Image Builder (pipelines); CodeCatalyst; Cloud9; Device Farm; FIS
      CodeConnections (pipelines): codeconnections codestarconnections codestarnotifications; AppConfig
      CodeGuru: codeguruprofiler codegurureviewer
      CloudFormation: cloudformation cloudcontrolapi serverlessapplicationrepository`,
    governance: `Organizations (organization): organizations account uxc; Control Tower (organization); RAM (organization)
      Billing (budgets): budgets ce cur billing bcmdataexports invoicing savingsplans costoptimizationhub computeoptimizer
      Systems Manager (ssm): ssm ssmquicksetup; Service Catalog: servicecatalog servicecatalogappregistry; Service Quotas
      ~Resource Groups: resourcegroups resourceexplorer2; License Manager
      Resilience: resiliencehub arcregionswitch arczonalshift`,
  },
  nouns: {
    main: `instance: instance spot_instance_request lightsail_instance; scaling group: autoscaling_group; VPC
      EKS cluster; node group: eks_node_group; Fargate profile: eks_fargate_profile; ECS cluster; ECS service
      function: lambda_function; app: apprunner_service amplify_app elastic_beanstalk_environment
      state machine: sfn_state_machine; database: db_instance; RDS cluster; table: dynamodb_table
      DocumentDB cluster: docdb_cluster; Neptune cluster; Redshift cluster; EMR cluster; Kafka cluster: msk_cluster
      cache: elasticache_cluster elasticache_replication_group elasticache_serverless_cache memorydb_cluster
      search domain: opensearch_domain elasticsearch_domain; broker: mq_broker; distribution: cloudfront_distribution
      API: api_gateway_rest_api apigatewayv2_api appsync_graphql_api; transit gateway: ec2_transit_gateway
      build project: codebuild_project; pipeline: codepipeline; account: organizations_account
      user pool: cognito_user_pool; batch environment: batch_compute_environment`,
    notable: `bucket: s3_bucket; file system: efs_file_system fsx_lustre_file_system fsx_windows_file_system; subnet
      load balancer: lb alb elb; NAT gateway; endpoint: vpc_endpoint; DNS zone: route53_zone; web ACL: wafv2_web_acl
      queue: sqs_queue; topic: sns_topic; event bus: cloudwatch_event_bus; launch template; VPN connection
      stream: kinesis_stream kinesis_firehose_delivery_stream; repository: ecr_repository codecommit_repository
      DB instance: docdb_cluster_instance rds_cluster_instance neptune_cluster_instance; backup vault; trail: cloudtrail
      task definition: ecs_task_definition; firewall: networkfirewall_firewall; Glue job; workgroup: athena_workgroup
      VPC attachment: ec2_transit_gateway_vpc_attachment; peering: vpc_peering_connection; dashboard: cloudwatch_dashboard`,
    supporting: `role: iam_role; user: iam_user; IAM group; key: kms_key; secret: secretsmanager_secret
      parameter: ssm_parameter; security group; network ACL; route table; internet gateway; VPN gateway; customer gateway
      volume: ebs_volume; Elastic IP: eip; certificate: acm_certificate; alarm: cloudwatch_metric_alarm; add-on: eks_addon
      schedule: scheduler_schedule; event rule: cloudwatch_event_rule; OIDC provider: iam_openid_connect_provider
      listener: lb_listener alb_listener; target group: lb_target_group alb_target_group; flow log
      mount target: efs_mount_target; access point: efs_access_point; IP set: wafv2_ip_set; rule group: wafv2_rule_group
      egress gateway: egress_only_internet_gateway; network interface`,
    rule: `security rule: security_group_rule vpc_security_group_ingress_rule vpc_security_group_egress_rule
      ACL rule: network_acl_rule; route: route ec2_transit_gateway_route; DNS record: route53_record
      policy: iam_policy iam_role_policy iam_user_policy iam_group_policy; log group: cloudwatch_log_group
      object: s3_object s3_bucket_object; access entry: eks_access_entry; placement group; key pair
      API route: api_gateway_resource apigatewayv2_route; API stage: api_gateway_stage apigatewayv2_stage
      layer: lambda_layer_version; mail identity: ses_domain_identity ses_email_identity sesv2_email_identity
      subnet group: db_subnet_group docdb_subnet_group elasticache_subnet_group redshift_subnet_group`,
    detail: `bucket setting: s3_bucket_*; instance profile: iam_instance_profile; permission: lambda_permission
      key alias: kms_alias; event target: cloudwatch_event_target; default VPC; tag: ec2_tag; resource group: resourcegroups_group
      VPC default: default_security_group default_network_acl default_route_table
      API setting: api_gateway_method* api_gateway_integration* api_gateway_deployment apigatewayv2_integration*`,
  },
};
