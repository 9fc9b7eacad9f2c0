name: personal-data
description: What an appraisal counts as likely personal data, with the gravest kind first.
classes:
  PersonalData:
    properties:
      card_numbers: {frame: card-number}
      account_numbers: {frame: iban}
      phone_numbers:
        frame: phone
        values:
          # Without an area code, it is as likely a range of pages or a part's number.
          - {pattern: '{phone}', except: '^\d{3}-\d{4}$'}
          - pattern: '\(?\d(?:[ ()./-]{0,2}\d){6,13}(?!\d)'
            preceded_by: '(?i:\b(?:tel|telephone|phone|mobile|fax|telefon|tél|téléphone|teléfono|call))[.:]{0,2} ?'
      email_addresses: {frame: email, except: '(?i)\.(?:png|jpe?g|gif|svg|webp)$'}
