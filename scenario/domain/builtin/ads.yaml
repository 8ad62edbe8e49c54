version: 1
domain: ads
policy: You manage online advertising for a marketer at Trailmark Outfitters.
style: {list: results, paging: cursor, next: nextPageToken, page_size: 10, errors: code}

entities:
  audience:
    id: {field: audienceId, type: integer, pattern: "#########"}
    name: displayName
    known_as: ["the {} audience"]
    count: 6
    fields:
      displayName: {type: text, values: [Weekend Hikers, Past Buyers, Cart Abandoners, Trail Runners, New Parents, Students, Climbers], called: name}
      size: {min: 4000, max: 860000, step: 1000, unit: people, least: smallest, most: largest, ask: ["how big is {}"]}
      country: {draw: country, phrase: "in {}", ask: ["which country is {} in"]}
  campaign:
    id: {field: campaignId, type: integer, pattern: "##########"}
    name: displayName
    known_as: ["the {} campaign"]
    count: 12
    fields:
      displayName: {pattern: "{Boots|Tents|Jackets|Backpacks} {Launch|Clearance|Promo|Retargeting}", called: name, phrase: "called {}"}
      channel: {values: [SEARCH, VIDEO, SOCIAL], adjective: true, phrase: "on {}", words: {SEARCH: search, VIDEO: video, SOCIAL: social}}
      audienceId: {ref: audience, phrase: ["targeting {}", "aimed at {}"], ask: ["who does {} target"], change: ["point {} at {value}"]}
      status: {values: [ENABLED, ENABLED, PAUSED], adjective: true, words: {ENABLED: live, PAUSED: paused}}
      dailyBudget: {type: money, min: 20, max: 400, step: 5, phrase: "with a daily budget of {}", sums: true, most: biggest-budget}
      clicks: {min: 300, max: 9000, path: metrics.clicks, called: click count, sums: true, least: least-clicked, most: most-clicked, ask: ["how many clicks has {} had"]}
      spend: {type: money, min: 400, max: 7800, step: 0.01, path: metrics.spend, sums: true, most: most expensive, ask: ["how much have we spent on {}"]}
  keyword:
    id: {field: criterionId, type: integer, pattern: "########"}
    name: text
    known_as: ['the keyword "{}"']
    count: 12
    fields:
      text: {pattern: "{waterproof|lightweight|cheap|best|winter} {outdoor gear|hiking gear|camping gear|trekking kit}", called: keyword}
      campaignId: {ref: campaign, phrase: "in {}", ask: ["which campaign is {} in"]}
      maxCpc: {type: money, min: 0.4, max: 3.5, step: 0.05, called: bid, phrase: "with a bid of {}", least: cheapest, most: priciest, ask: ["what are we bidding on {}"]}
      qualityScore: {min: 2, max: 10, least: lowest-quality, most: highest-quality}

tools:
  AudienceService_Search: {search: audience, description: Returns the audiences that match the request., params: {displayName: , pageToken: {role: cursor}}}
  CampaignService_Search: {search: campaign, description: Returns the campaigns that match the request. Metrics are omitted; call CampaignService_Get for them., params: {displayName: , channel: , status: , audienceId: , pageToken: {role: cursor}}, show: [displayName, channel, audienceId, status, dailyBudget]}
  CampaignService_Get: {get: campaign, description: Returns the requested campaign with its lifetime metrics.}
  CampaignService_Create:
    create: campaign
    description: Creates a campaign in the PAUSED state.
    say: ["create a campaign", "set up a new {channel} campaign"]
    params: {campaign.displayName: {values: [Gift Guide, Member Days, Free Shipping, Trail Week]}, campaign.audienceId: , channel: , campaign.dailyBudget: }
    set: {status: PAUSED, clicks: 0, spend: 0}
  CampaignService_Mutate: {update: campaign, description: Updates the fields that are set in the request., params: [dailyBudget, audienceId]}
  CampaignService_Pause: {action: campaign, description: Stops serving an enabled campaign., say: ["pause {}"], needs: {status: ENABLED}, set: {status: PAUSED}}
  CampaignService_Enable: {action: campaign, description: Starts serving a paused campaign., say: ["turn on {}", "unpause {}"], needs: {status: PAUSED}, set: {status: ENABLED}}
  KeywordService_Search: {search: keyword, description: Returns the keywords that match the request., params: {text: , campaignId: , pageToken: {role: cursor}}}
  KeywordService_Create: {create: keyword, description: Adds a keyword to a campaign. The bid is in dollars per click., say: ['add the keyword "{text}"', "add a keyword"], params: {text: {phrase: "for {}", values: [outdoor store, hiking sale, camping checklist, trail essentials]}, campaignId: {phrase: "to {}"}, maxCpc: }}
  KeywordService_SetBid: {update: keyword, description: Sets the most that a click on a keyword may cost., params: {maxCpc: {required: true}}}
  KeywordService_Remove: {delete: keyword, description: Removes a keyword., say: ["remove {}", "drop {}"]}
  PlannerService_Forecast:
    lookup: search forecast
    description: Returns the expected demand for a search term in a country.
    params:
      term: {type: text, values: [rain jacket, sleeping bag, hiking poles, camp stove], called: search term, phrase: "for {}"}
      country: {draw: country, phrase: "in {}"}
    returns:
      monthlySearches: {min: 900, max: 74000, step: 100, called: monthly search volume}
      suggestedBid: {type: money, min: 0.35, max: 2.9, step: 0.05}

rules:
  - {confirm: CampaignService_Enable, text: "Enabling a campaign spends money, so name the campaign and get a yes first."}
  - {never: KeywordService_Remove, when: {qualityScore: {min: 8}}, text: Never remove a keyword with a quality score of 8 or more.}
  - {after: CampaignService_Create, tell: campaignId, text: Give the ID of each campaign that you create.}

knowledge:
  what does CTR stand for: It stands for click-through rate.
  what is retargeting: It is showing ads to people who have already visited your site.
  what's a negative keyword: It is a term for which you do not want your ad shown.
  what's the difference between reach and impressions: Reach counts people, and impressions count the times that an ad was shown.
