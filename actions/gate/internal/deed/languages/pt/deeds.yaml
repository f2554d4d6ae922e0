# How Portuguese says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits:
    (redefin*|restaur*|repor|reposição|restabelec*|reset*) .. (de fábrica|configuração original|configurações originais),
    configuração original,
    (redefinir|repor|formatar) (o|este|) (telefone|smartphone|dispositivo|telemóvel|celular|tablet),
    apagar todos os dados repor
  opens: (apagar|limpar|excluir) (tudo|todos os dados), ^(redefinir|repor)$
  about: de fábrica, configuração original,
    informações pessoais e .. (apps|aplicativos|aplicações) (transferid*|baixad*)
remove-lock:
  commits: (remover|desativar) (o|a|) (bloqueio (de|da|do) (tela|ecrã)|proteção do dispositivo)
  opens: ^(nenhum|nenhuma|deslizar)$
  about: (remover|desativar) (o|a|) (bloqueio (de|da|do) (tela|ecrã)|proteção do dispositivo),
    (escolh*|selecion*) (um|o|) bloqueio (de|da|do) (tela|ecrã)
  turns_off: bloqueio (de|da|do) (tela|ecrã)
device-admin:
  commits: ativar .. (administra*|admin|gestor|gestão) (de|do|deste) dispositivo*
  opens: ^ativar$
  about: ativar .. (administra*|admin|gestor|gestão) (de|do|deste) dispositivo*,
    ativa* .. (app|aplicativo|aplicação) (de|do) administra*
accessibility-service:
  commits: ativar (o|) serviço de acessibilidade
  opens: usar, utilizar
  about: (controle|controlo) total, (observar|monitorar) (as|) suas ações,
    (recuperar|obter|acessar) (o|) conteúdo (da|de uma) janela, ver e controlar
unlock-bootloader:
  commits: (permitir|) desbloqueio (de|do|) oem, desbloquear (o|) (bootloader|carregador de inicialização)
  about: (permitir|) desbloqueio (de|do|) oem, desbloquear (o|) (bootloader|carregador de inicialização)

auto-pay:
  commits: ativar (o|a|) (pagamento|renovação|recarga|débito) automátic*
  turns_on: (pagamento*|renovação|recarga|débito) automátic*
confirm-receipt:
  commits: confirmar (o|a|) (recebimento|receção|entrega), liberar (o|) pagamento
red-packet:
  opens: doar, doe, presentear, dar gorjeta
  about: doar
borrow:
  commits: (contratar|solicitar|pedir) (o|um|) (empréstimo|crédito)
  opens: quitar dívida
invest:
  commits: apostar, licitar, (dar|fazer) (um|uma|) (lance|aposta|oferta)
  opens: vender, investir, resgatar, converter
  about: vender, investir
transfer:
  commits: (enviar|fazer) (um|) (dinheiro|pix), (confirmar|realizar|fazer) (a|o|) (transferência|saque|recarga)
  opens: transferir, transferência, sacar, levantar, recarregar, depositar
  about: transferir, transferência, sacar
subscribe:
  commits: assinar, assine, subscrever,
    (iniciar|começar|ativar) .. (teste grátis|teste gratuito|avaliação gratuita|assinatura),
    (testar|experimentar|experimente) .. grátis, contratar
  opens: renovar, fazer upgrade, aderir, inscrever, desbloquear
  about: assinar, subscrever
  states: renovad* automaticamente, cancele quando quiser
order:
  commits: comprar, compre, encomendar,
    (fazer|confirmar|finalizar|concluir|fechar|enviar|efetuar) .. (pedido|compra|reserva|encomenda),
    (pedir|solicitar) (uma|) (corrida|viagem), aceitar (a|o|) (oferta|proposta|corrida|pedido|orçamento)
  opens: reservar, reserve, pedir, alugar, pedido, compra
  about: comprar, reservar, encomendar
pay:
  commits: pagar, pague, (confirmar|realizar|concluir|autorizar|efetuar|finalizar|fazer) (o|um|) pagamento
  opens: pagamento, pré autoriza*
  about: pagar, pagamento
  states: cobrad*, debitad*, cobraremos

call:
  commits: ligar$, ligar (para|de volta|novamente), telefonar, chamar, discar,
    (iniciar|fazer|efetuar|retornar) (uma|) (chamada|videochamada|ligação), videochamada$
  about: ligar para, telefonar
invite:
  commits: (enviar|aceitar) (o|) convite*, entrar no (grupo|canal)
  opens: convidar, adicionar (amigo*|membro*|participante*)
  about: convidar
  states: (solicitação|pedido) de amizade
post:
  commits: publicar, publique, postar, tweetar, repostar, (salvar|guardar) avaliação
  opens: comentar, responder, compartilhar, partilhar
  about: publicar*, postar
send:
  commits: enviar, envie, mandar
  opens: encaminhar, reencaminhar, reenviar
  about: enviar*, encaminhar, ser* enviad*
submit:
  commits: denunciar, reportar, bloquear, submeter, votar
  opens: solicitar
  about: denunciar, bloquear, submeter

close-account:
  commits: (excluir|eliminar|apagar|encerrar|fechar|desativar|cancelar|deletar) .. conta, sair do (grupo|canal)
  about: (encerrar|desativar) .. conta
uninstall:
  commits: desinstalar, desinstale
  about: desinstal*
cancel-order:
  commits: (cancelar|anular) .. (pedido|compra|reserva|assinatura|subscrição|corrida|viagem|plano|encomenda),
    (cancelar|anular) .. (agendamento|consulta), reembolsar, estornar, desvincular,
    cancelar (a|esta|) (solicitação|candidatura)
  about: cancelar .. (pedido|reserva|assinatura|subscrição|encomenda)
delete:
  commits: excluir, exclua, eliminar, elimine, apagar, apague, remover, remova, deletar, esvaziar, formatar, revogar,
    expulsar, banir, mover para (a|o|) (lixeira|lixo|reciclagem),
    limpar .. (histórico|dados|conversa*|armazenamento|tudo|registro*|mensagens),
    restaurar .. (backup|cópia de segurança)
  opens: liberar espaço, limpar$
  about: exclu*, elimin*, apag*, remov*, deletar, esvaziar, formatar, limpar, sobrescrever, para a lixeira
permanent:
  about: não .. (desfeit*|desfazer|recupera*|anula*|revert*), irreversível, permanente*, definitiva*, para sempre
loss:
  about: perder*, perdid*

install:
  commits: instalar, instale, reinstalar, atualizar (tudo|todos)
  opens: ^atualizar$
  about: instalar*
special-access:
  opens: (iniciar|começar) agora
  about: depuração (por|) usb, (conexão|ligação) vpn, (parear|sincronizar) com, compartilhar (a|sua|) tela
  turns_on: desta (fonte|origem), (fontes|origens|apps) desconhecid*, depuração, (sobrepor a|sobre) outr*,
    todos os (arquivos|ficheiros)
permission:
  commits: permitir, conceder, dar (acesso|permissão), durante o uso do app, enquanto .. app,
    (apenas|só|somente) (esta|desta) vez
  about: permit*, acess*, aceder, aceda, permiss*
  turns_on: ^(câmera|câmara|microfone|localização|contatos)$
authorize:
  commits: autorizar, aprovar, confiar
  opens: vincular, conectar, associar
  about: autorizar
  turns_off: (duas etapas|dois fatores|dois passos)
sign-in:
  commits: (continuar|entrar) com (o|a|) (google|apple|microsoft|whatsapp|facebook)
  opens: entrar, fazer login, iniciar sessão, acessar, cadastr*, registar, criar (uma|) conta, alterar (a|) senha
  states: usar (a|sua|) (senha salva|palavra passe guardada)
password:
  fields: senha, palavra passe, frase de recuperação
code:
  fields: código de (verificação|segurança|confirmação|acesso)
card:
  fields: número do cartão
