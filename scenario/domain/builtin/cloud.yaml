version: 1
domain: cloud
policy: You are the operations assistant for an account at Stratus Cloud. The user is an engineer on call.
style: {list: Items, paging: cursor, next: NextToken, page_size: 10, errors: code}

entities:
  project:
    id: {field: ProjectId, pattern: "prj-######"}
    name: ProjectName
    known_as: ["the {} project"]
    count: 4
    fields:
      ProjectName: {type: text, values: [storefront, billing, analytics, identity, messaging, checkout], called: name}
      Owner: {draw: person, ask: ["who owns {}"]}
      MonthlyBudget: {type: money, min: 500, max: 9000, step: 250, called: [monthly budget, budget], sums: true}
  server:
    called: [server, instance]
    id: {field: InstanceId, pattern: "i-0####a###f"}
    name: Hostname
    count: 16
    fields:
      Hostname: {pattern: "{web|api|db|cache|worker|queue}-0#", phrase: ["called {}", "named {}"]}
      ProjectId: {ref: project, phrase: "in {}", ask: ["which project is {} in"]}
      Environment: {values: [production, staging, dev], adjective: true}
      Region: {values: [us-east, us-west, eu-central, ap-south], kind: region, path: Placement.Region, phrase: "in {}", ask: ["which region is {} in"]}
      Cores: {type: integer, values: [2, 4, 8, 16, 32], called: number of cores, unit: cores, phrase: "with {}", sums: true, ask: ["how many cores does {} have"], change: ["resize {} to {value}"]}
      MonthlyCost: {type: money, from: $Cores * 18, sums: true, least: cheapest, most: most expensive, ask: ["what does {} cost per month"]}
      State: {values: [running, running, stopped], adjective: true}
  volume:
    called: [volume, disk]
    id: {field: VolumeId, pattern: "vol-0###c####"}
    name: Label
    known_as: ["the {} volume"]
    count: 9
    fields:
      Label: {pattern: "{logs|media|backup|scratch|index}-{a|b|c}"}
      InstanceId: {ref: server, called: server, phrase: ["on {}", "attached to {}"], ask: ["which server is {} attached to"], change: ["move {} to {value}"]}
      SizeGiB: {min: 50, max: 900, step: 10, called: size, unit: GiB, sums: true, least: smallest, most: [largest, biggest], ask: ["how big is {}"]}
  alarm:
    id: {field: AlarmId, pattern: "alm-#####"}
    count: 8
    fields:
      InstanceId: {ref: server, called: server, phrase: ["on {}", "for {}"], ask: ["which server is {} on"]}
      Metric: {values: [cpu, memory, disk], adjective: true, phrase: "watching {}", words: {cpu: CPU}}
      Threshold: {min: 60, max: 95, step: 5, unit: "%", phrase: "with a threshold of {}"}
      Status: {values: [firing, firing, quiet, acknowledged], adjective: true}

tools:
  DescribeProjects: {search: project, description: Describes the projects in the account., params: [ProjectName], style: {paging: none}}
  UpdateProjectBudget: {update: project, description: "Sets the monthly budget of the specified project, in US dollars.", params: {MonthlyBudget: {required: true}}}
  DescribeInstances:
    search: server
    description: Describes the instances that match all of the specified filters. If the response has a NextToken, pass it to get the next page.
    params: {Filter.Hostname: , Filter.ProjectId: , Filter.Environment: , Filter.Region: , Filter.State: , NextToken: {role: cursor}}
  LaunchInstance:
    create: server
    description: Launches one instance. Billing starts at once.
    say: ["spin up a server", "launch a new instance"]
    params: {Hostname: {pattern: "{proxy|batch|build|search}-0#"}, ProjectId: , Region: , Cores: , Environment: {default: dev, phrase: "for {}"}}
    set: {State: running}
  StartInstance: {action: server, description: Starts a stopped instance., say: ["start {}", "boot {}"], needs: {State: stopped}, set: {State: running}}
  StopInstance: {action: server, description: Stops a running instance. Its volumes are kept., say: ["stop {}", "shut down {}"], needs: {State: running}, set: {State: stopped}}
  ResizeInstance: {update: server, description: "Changes the number of cores of an instance, without downtime.", params: {Cores: {required: true}}}
  DescribeVolumes: {search: volume, description: Describes block storage volumes., params: {Label: , InstanceId: , NextToken: {role: cursor}}}
  ExtendVolume:
    action: volume
    description: Adds capacity to a volume. Volumes cannot shrink.
    say: ["add {AdditionalGiB} to {}", "extend {}"]
    params: {AdditionalGiB: {min: 20, max: 200, step: 20, called: extra space, unit: GiB, phrase: "by {}"}}
    add: {SizeGiB: $AdditionalGiB}
  DeleteVolume: {delete: volume, description: Deletes a volume and its data. Its instance must be stopped., say: ["delete {}", "get rid of {}"], needs: {InstanceId.State: stopped}, refusal: The volume is in use by a running instance.}
  DescribeAlarms: {search: alarm, description: Describes metric alarms., params: [InstanceId, Metric, Status], style: {paging: none}}
  PutAlarm: {create: alarm, description: Creates an alarm that fires when usage passes a percentage., say: ["add a {Metric} alarm", "set up an alarm"], params: [InstanceId, Metric, Threshold], set: {Status: quiet}}
  AcknowledgeAlarm: {action: alarm, description: Acknowledges a firing alarm., say: ["acknowledge {}", "ack {}"], needs: {Status: firing}, set: {Status: acknowledged}}
  GetRegionHealth:
    lookup: health report
    description: Returns the last hour's service figures for a region.
    params: {Region: {values: [us-east, us-west, eu-central, ap-south], kind: region, phrase: ["for {}", "in {}"]}}
    returns:
      LatencyMs: {min: 12, max: 180, called: latency, unit: ms}
      ErrorRatePercent: {min: 0.1, max: 2.4, called: error rate, unit: "%"}

rules:
  - {confirm: [DeleteVolume, LaunchInstance], text: "Before you delete a volume or launch an instance, state what you will do and wait for a yes."}
  - never: StopInstance
    when: {Environment: production}
    text: Never stop a production instance. That takes a change request.
  - {after: ResizeInstance, tell: MonthlyCost, text: "After a resize, state the new monthly cost."}

knowledge:
  what does SLA stand for: It stands for service level agreement.
  what's the difference between scaling up and scaling out: Scaling up uses a bigger machine, and scaling out uses more machines.
  what does a load balancer do: It spreads incoming requests over several servers.
  is a GiB the same as a GB: No. A GiB is counted in powers of two, and is slightly larger.
