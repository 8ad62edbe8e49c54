# Imported from Helpdesk (OpenAPI 3.1.0). Edit it freely; the format is in wildgym's docs/domains.md.
# The agent sees each tool's description and parameters. The rest is inferred.
version: 1
domain: tickets
policy: You help a user of Helpdesk. They are signed in. Wherever a tool takes it, `workspace` is "search-west".
style: {page_size: 20, errors: http}
entities:
  # Some fields are left out: tickets.
  customer:
    id: {field: id, type: text, pattern: cus_######}
    name: name
    fields: {name: {type: text, draw: person}, email: {type: text, draw: email}}
  # Some fields are left out: duplicates.
  ticket:
    id: {field: id, type: integer, pattern: '####'}
    name: title
    known_as: ['the ticket "{}"']
    fields:
      title: {type: text, pattern: '{Fix|Review|Update|Test|Document|Redesign} {login page|billing export|search filters|mobile layout|onboarding flow|weekly report|password reset}'}
      customer_id: {ref: customer}
      priority: {type: enum, values: [low, normal, urgent]}
      status: {type: enum, values: [open, closed], adjective: true}
      created_at: {type: datetime, min: -300, max: -31, called: creation date, phrase: 'created on {}', least: oldest, most: newest}
tools:
  # GET /v1/{workspace}/customers
  listCustomers:
    search: customer
    params: {workspace: {role: fixed, default: search-west}, q: {field: name}}
    description: List customers
    parameters: {type: object, properties: {workspace: {type: string, description: The workspace's name.}, q: {type: string, description: Text that the name contains.}}, required: [workspace]}
  # GET /v1/{workspace}/tickets
  listTickets:
    search: ticket
    style: {list: data, total: total}
    params:
      workspace: {role: fixed, default: search-west}
      status: {any: all}
      page: {role: page}
    description: List tickets
    parameters: {type: object, properties: {workspace: {type: string, description: The workspace's name.}, status: {type: string, description: The status to list., enum: [open, closed, all]}, page: {type: integer, description: 'The page, from 1.'}}, required: [workspace]}
  # POST /v1/{workspace}/tickets
  createTicket:
    create: ticket
    set: {status: open, created_at: $today}
    params:
      workspace: {role: fixed, default: search-west}
      title: {}
      customer_id: {}
      priority: {}
    description: Create a ticket
    parameters: {type: object, properties: {workspace: {type: string, description: The workspace's name.}, title: {type: string, description: What the ticket is about.}, customer_id: {type: string, description: The customer's ID.}, priority: {type: string, description: How urgent it is., enum: [low, normal, urgent]}}, required: [workspace, title, customer_id, priority]}
  # GET /v1/{workspace}/tickets/{ticket_id}
  getTicket:
    get: ticket
    params:
      workspace: {role: fixed, default: search-west}
      ticket_id: {field: id, role: key}
    description: Get a ticket
    parameters: {type: object, properties: {workspace: {type: string, description: The workspace's name.}, ticket_id: {type: integer, description: The ticket's ID.}}, required: [workspace, ticket_id]}
  # PUT /v1/{workspace}/tickets/{ticket_id}
  updateTicket:
    update: ticket
    params:
      workspace: {role: fixed, default: search-west}
      ticket_id: {field: id, role: key}
      title: {}
      customer_id: {}
      priority: {}
    description: Replace a ticket
    parameters: {type: object, properties: {workspace: {type: string, description: The workspace's name.}, ticket_id: {type: integer, description: The ticket's ID.}, title: {type: string, description: What the ticket is about.}, customer_id: {type: string, description: The customer's ID.}, priority: {type: string, description: How urgent it is., enum: [low, normal, urgent]}}, required: [workspace, ticket_id, title, customer_id, priority]}
  # POST /v1/{workspace}/tickets/{ticket_id}/close
  # Its effect is a guess: status becomes closed.
  closeTicket:
    action: ticket
    say: close {}
    needs: {status: {not: closed}}
    refusal: The ticket is closed already.
    set: {status: closed}
    params:
      workspace: {role: fixed, default: search-west}
      ticket_id: {field: id, role: key}
    description: Close a ticket
    parameters: {type: object, properties: {workspace: {type: string, description: The workspace's name.}, ticket_id: {type: integer, description: The ticket's ID.}}, required: [workspace, ticket_id]}

# Left out:
# printTicket: it returns a file
